"""What a program calls: rule sets, and the vendor's function names."""
