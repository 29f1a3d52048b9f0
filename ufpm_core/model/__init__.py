"""What every engine takes and gives: the database, the task and the result, and how they are written."""
