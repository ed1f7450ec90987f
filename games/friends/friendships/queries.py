from accounts.models import User


def are_friends(first: User, second: User) -> bool:
    return first.friendships.agreed().filter(other=second).exists()


def friend_ids(user: User) -> set[int]:
    return set(user.friendships.agreed().values_list("other", flat=True))
