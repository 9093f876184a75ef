"""Submissions, and a GM's review of them: flags, waivers, comments and approvals."""
