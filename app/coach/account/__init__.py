"""What the pages ask of an account: joining, links, the log of changes, and the export."""
