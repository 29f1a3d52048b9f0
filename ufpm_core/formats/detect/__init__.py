"""All the guessing. It looks at the first rows, and tells a reader what to do or has the user asked."""
