from django.urls import include, path
from rest_framework.routers import SimpleRouter

from games.homework import api, views

class_patterns = [
    path("homework/", views.overview, name="homework"),
    path("homework.csv", views.table_csv, name="homework-csv"),
    path("homework/new/", views.set_task, name="set-task"),
    path("homework/<int:task_id>/", views.task_page, name="task"),
    path("homework/<int:task_id>/change/", views.change_task, name="change-task"),
    path("homework/<int:task_id>/withdraw/", views.withdraw, name="withdraw-task"),
    path("homework/<int:task_id>/start/", views.start, name="start-task"),
]
urlpatterns = [
    path("clubs/<str:slug>/", include(class_patterns)),
    path("class/homework/", views.glance, name="homework-at-a-glance"),
    path("learn/tutorial/solved/", views.solve_step, name="solve-tutorial-step"),
]

router = SimpleRouter(use_regex_path=False)
router.register("clubs/<str:club>/homework", api.Homework, basename="homework")
api_patterns = router.urls
