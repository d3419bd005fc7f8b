"""What is kept about people: identities, accounts, records, and what they have just tried."""
