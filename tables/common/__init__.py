"""What every feature uses: refusals, transactions, rate limits, typed fields and error pages."""
