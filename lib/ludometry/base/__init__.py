"""What every layer uses: errors, checks, files, progress, shares and wording."""
