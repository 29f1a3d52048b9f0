"""Which reading the data has. It tells a reader what to do, or has the user asked."""
