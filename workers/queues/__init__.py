"""Running the ledger's work: on Celery workers through Redis, or in this process."""
