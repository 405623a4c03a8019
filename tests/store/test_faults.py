"""A killed finish step, and a database that drops out."""

import shutil
import threading

from tests.store.board import TEMPLATE, TRADES, Board, current, news
from tests.support.project import Project
from webmine.history.settling import settle
from webmine.library import Library
from webmine.store.database import Database
from webmine.workspace import Workspace

DYING = """
import os, webmine.history.settling as settling
from webmine.__main__ import main
settling.settle = lambda *arguments: os._exit(9)
main()
"""
STATE = ("SELECT * FROM records ORDER BY id", "SELECT * FROM changes ORDER BY id")


class KilledError(Exception):
    pass


class Mortal(Database):
    lives = -1

    def write(self, work):
        self.lives -= 1
        if self.lives == -1:
            raise KilledError
        return super().write(work)


def settled(project, lives):
    """Whether a copy's finish step was killed, and its tables after a second try."""
    copy = Project(project.folder / f"copy{lives}")
    shutil.copytree(project.data, copy.data)
    workspace, killed = Workspace.at(copy.data, project.folder / "rules"), False
    with Mortal(workspace.database) as database:
        database.lives, site = lives, Library(workspace, "s").site_with_rules()
        try:
            settle(workspace, database, site, 2)
        except KilledError:
            killed = True
        database.lives = -1
        settle(workspace, database, site, 2)
    return killed, list(map(copy.rows, STATE))


def test_the_finish_step_can_be_killed_anywhere(project, serve):
    project.write("rules/s/jobs.yaml", TEMPLATE)
    project.crawl((board := Board(serve)).url)
    board.jobs[0]["city"], board.jobs[1]["listed"] = "Truro", False
    board.post(10)
    launcher, project.launcher = project.launcher, ["-c", DYING]
    project.crawl(board.url, status=9)
    outcomes = [settled(project, lives) for lives in range(8)]
    assert outcomes[0][0] and not outcomes[-1][0]
    assert all(tables == outcomes[-1][1] for _, tables in outcomes)

    project.launcher = launcher
    assert "resumed" in project.crawl(board.url)
    assert news(project) == [("changed", "Baker", "city", "Leeds", "Truro"), ("gone", "Potter"), ("new", "Miller")]


def test_a_database_that_drops_out_mid_crawl_loses_nothing(project, serve, server):
    project.env["WEBMINE_DATABASE"] = server.new_database()
    project.write("rules/s/jobs.yaml", TEMPLATE)
    board, restart = Board(serve), threading.Timer(1.5, server.start)

    def drop_out(visit):
        server.stop()
        restart.start()
        return board.web.fallback(visit)

    board.web.routes["/list2"] = drop_out
    try:
        project.crawl(board.url)
    finally:
        restart.join()
    assert current(project) == sorted(TRADES[:10])
    assert project.column("SELECT count(*) FROM pages WHERE status = 200") == [13]


def test_a_newer_database_is_refused_untouched(anywhere, database, serve):
    with database.writing() as connection:
        connection.exec_driver_sql("UPDATE webmine_version SET version = 99")
    assert "Upgrade webmine" in anywhere.crawl((board := Board(serve)).url, status=1)
    with database.reading() as connection:
        assert (connection.exec_driver_sql("SELECT * FROM runs").all(), board.web.visits) == ([], [])
