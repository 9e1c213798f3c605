"""The ledger: the SQL database that records every article and job, its state, and which worker holds it.

A worker holds rows under a lease, which expires unless it is renewed. To announce rows is to publish their numbers to
Redis. The sweeper is a periodic task that takes back expired leases and announces overdue rows again.
"""
