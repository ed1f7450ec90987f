"""What changes elsewhere on the site mean for friendships, invitations and the queue."""
