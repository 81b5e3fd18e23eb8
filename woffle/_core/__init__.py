"""What every part shares: columns, matrices, neighbours, threads, files and errors."""
