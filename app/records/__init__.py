"""What is stored, a module for each subject. Everything here takes a `Reader` or a `Draft`, never a `Person`."""
