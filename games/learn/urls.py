from django.urls import path
from django.views.generic import RedirectView

from games.learn import drills, views
from games.learn.classroom import views as classroom
from games.learn.mathematics import views as mathematics
from games.learn.training import views as training

urlpatterns = [
    path("learn/", views.basics, name="learn"),
    path("learn/classroom/", classroom.choose, name="learn-classroom"),
    path("learn/classroom/projector/", classroom.projector, name="learn-projector"),
    path("learn/classroom/worksheet/", classroom.worksheet, name="learn-worksheet"),
    path("learn/tutorial/", views.step, name="learn-tutorial"),
    path("learn/verdict/", views.verdict, name="learn-verdict"),
    path("learn/strategy/", views.strategy, name="learn-strategy"),
    path("learn/strategy/set-or-not/", drills.set_or_not, name="drill-set-or-not"),
    path("learn/strategy/third-card/", drills.find_the_third, name="drill-third-card"),
    path(
        "learn/strategy/my-boards/",
        RedirectView.as_view(pattern_name="learn-training", permanent=True),
        name="learn-strategy-boards",
    ),
    path("learn/training/", training.overview, name="learn-training"),
    path("learn/training/start/", training.start, name="learn-training-start"),
    path("learn/training/round/", training.round_page, name="learn-training-round"),
    path("learn/training/deal/", training.deal, name="learn-training-deal"),
    path("learn/training/answer/", training.answer, name="learn-training-answer"),
    path("learn/mathematics/", mathematics.overview, name="learn-mathematics"),
    path("learn/mathematics/<slug:slug>/", mathematics.activity, name="learn-mathematics-activity"),
    path("learn/variants/", views.modes, name="learn-variants"),
]
