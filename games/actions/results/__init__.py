"""What a finished game leads to: ranks, verdicts, ratings, statistics and leaderboards."""
