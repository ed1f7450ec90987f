from games.friends.friendships.actions import add_friend


def befriend(first, *others):
    for other in others:
        add_friend(by=first, person=other)
        add_friend(by=other, person=first)
