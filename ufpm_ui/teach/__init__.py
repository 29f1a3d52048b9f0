"""The lecturer's tools."""
