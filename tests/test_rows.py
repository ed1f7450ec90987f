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
    [read] = rows.select(model, id=expected.pk, lock=True)
    assert model_to_dict(read) == model_to_dict(expected)
    rows.update(read)
    assert model_to_dict(model.objects.get(pk=read.pk)) == model_to_dict(expected)
