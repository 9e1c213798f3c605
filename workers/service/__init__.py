"""The processes of a running installation, apart from Celery's own."""
