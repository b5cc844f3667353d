"""The plain definitions. Whatever is faster elsewhere must give the same answers."""
