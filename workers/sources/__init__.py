"""Finding what is new in a configured folder, S3 prefix or feed."""
