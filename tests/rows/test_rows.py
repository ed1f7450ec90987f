"""games.models.rows must agree with the ORM about every kind of field that the site has."""

import pytest
from django.forms import model_to_dict

from accounts.models import User
from games.models import Game, Move, Room, Score, Seat, Standing, Statistics, rows
from tests.support.playing import open_room, race


@pytest.mark.parametrize("model", [User, Room, Seat, Game, Score, Move, Statistics, Standing])
def test_a_row_reads_and_writes_as_it_does_through_the_orm(wait, mia, noor, model):
    race(wait, open_room(mia, noor), mia, seconds=5.123456)
    expected = model.objects.order_by("pk").first()
    with rows.atomic():
        [read] = rows.select(model, id=expected.pk, lock=True)
        rows.update(read)
    assert vars(read) | {"_state": None} == vars(expected) | {"_state": None}
    assert (read._state.db, read._state.adding) == ("default", False)
    assert model_to_dict(model.objects.get(pk=read.pk)) == model_to_dict(expected)


def test_related_rows_come_in_the_same_query(game, ada, django_assert_num_queries):
    expected = Game.objects.get()
    with django_assert_num_queries(1):
        [score] = rows.select(Score, "game", "user", user=ada.pk)
        assert model_to_dict(score.game) == model_to_dict(expected)
        assert score.user.username == "Ada"


def test_a_list_matches_any_of_its_values(ada, ben, cy):
    assert set(rows.select(User, id=[cy.pk, ada.pk])) == {ada, cy}
    assert rows.select(User, id=[]) == []
