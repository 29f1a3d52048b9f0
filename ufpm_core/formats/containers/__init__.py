"""What holds the cells of a table: CSV, workbooks, ARFF, JSON, Parquet and DataFrames."""
