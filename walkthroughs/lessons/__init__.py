"""The course, Home and Reference. Their words are in content/, and every number comes from the engine."""
