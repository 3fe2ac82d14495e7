from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.coach.charts.plotting import MAX_COLUMNS, MAX_POINTS, ChartBar, Series, bars, lines, scatter, weekly_columns

TODAY = date(2026, 3, 18)


def series(*figures, every=1):
    """The last figure is today's."""
    days = (TODAY - timedelta(days=back * every) for back in reversed(range(len(figures))))
    return Series(name="It", figures=dict(zip(days, figures, strict=True)))


def test_an_unknown_day_breaks_the_line_and_does_not_pull_the_scale_to_zero():
    drawing = lines([series(60, 70, None, 80, None)], TODAY)

    [trace] = drawing.plot.traces
    assert trace.strokes == [[(0, 100), (25, 50)]]
    assert trace.dots == [(0, 100), (25, 50), (75, 0)]
    assert [figure for _, figure in drawing.plot.levels] == ["60", "65", "70", "75", "80"]
    assert drawing.rows[:2] == [["18 Mar 2026", None], ["17 Mar 2026", 80]]


@pytest.mark.parametrize(("reach", "strokes"), [(6, 0), (7, 1)])
def test_figures_are_joined_only_within_reach(reach, strokes):
    assert len(lines([series(1, 2, every=7)], TODAY, reach=reach).plot.traces[0].strokes) == strokes


def test_one_point_is_a_dot_in_the_middle():
    plot = lines([series(80)], TODAY).plot

    assert (plot.traces[0].dots, plot.dates) == ([(50, 50)], [(50, "18 Mar")])


def test_a_lone_figure_among_many_is_still_drawn():
    assert len(lines([series(*range(50), None, 7)], TODAY).plot.traces[0].dots) == 1


@pytest.mark.parametrize("figure", [0, 0.1, 80, -12])
def test_flat_figures_are_a_level_line(figure):
    [stroke] = lines([series(figure, figure, figure)], TODAY).plot.traces[0].strokes

    assert len({y for _, y in stroke}) == 1


def test_ten_years_are_pooled_without_counting_unknown_days():
    drawing = lines([series(*[8, None] * 1826)], TODAY)

    assert drawing.pooled == "Each point is the average of 35 days."
    assert {figure for _, figure in drawing.rows} == {8}
    assert [day for _, day in drawing.plot.dates] == ["Mar 2016", "Mar 2021", "Mar 2026"]


def test_a_trend_line_evens_out_the_points_and_ends_at_the_last_weeks_mean():
    drawing = scatter(series(*[70] * 7, 77, *[70] * 6, 84), TODAY, reach=7)

    assert drawing.head == ["Date", "It", "Trend"]
    assert [trend for _, _, trend in reversed(drawing.rows)] == [70] * 4 + [71] * 7 + [72] * 4
    [trace] = drawing.plot.traces
    assert (len(trace.scattered), list(map(len, trace.strokes))) == (15, [15])


def test_two_points_get_no_trend_line():
    drawing = scatter(series(70, 80), TODAY, reach=7)

    assert (drawing.plot.traces[0].strokes, drawing.head) == ([], ["Date", "It"])


def test_the_scale_takes_in_the_goal_and_the_band_where_there_is_one():
    plot = scatter(
        series(70, 70, 70), TODAY, reach=7, goal=60, band=lambda day: (65, 80) if day.day > 16 else None
    ).plot

    assert (plot.goal, plot.bands) == (100, [[(50, 75), (100, 75), (100, 0), (50, 0)]])


def test_columns_stack_and_an_unknown_week_is_marked():
    drawing = weekly_columns([series(100, None, 0, every=7), series(300, 0, 200, every=7)])

    below, above = ([(top, height) for _, top, _, height in each.boxes] for each in drawing.plot.traces)
    assert (below, above) == ([(75, 25)], [(0, 75), (50, 50)])
    assert drawing.plot.doubts == [(50, 100)]
    assert drawing.rows[1] == ["11 Mar 2026", None, 0]


def test_bars_share_one_scale_with_their_outlines():
    given = [ChartBar(label="Run", words="", length=30, outline=60), ChartBar(label="Yoga", words="", length=None)]

    assert [(each.length, each.outline) for each in bars(given, [], []).bars] == [(50, 100), (None, None)]


@given(st.dictionaries(st.integers(0, 3652), st.floats(-500, 5000), min_size=1))
def test_every_line_stays_inside_its_plot(figures):
    drawing = lines([Series(name="It", figures={TODAY - timedelta(back): it for back, it in figures.items()})], TODAY)

    [trace] = drawing.plot.traces
    points = {*trace.dots, *(point for stroke in trace.strokes for point in stroke)}
    assert len(points) == len(drawing.rows) <= MAX_POINTS
    assert all(0 <= each <= 100 for point in points for each in point)
    assert 2 <= len({figure for _, figure in drawing.plot.levels}) == len(drawing.plot.levels) <= 6


@given(st.integers(1, 523), st.floats(0, 5000))
def test_every_column_stays_inside_its_plot(weeks, figure):
    drawing = weekly_columns([series(*[figure] * weeks, every=7)] * 2)

    assert len(drawing.rows) <= MAX_COLUMNS
    for left, top, width, height in (box for trace in drawing.plot.traces for box in trace.boxes):
        assert min(left, top, height) >= 0 and max(left + width, top + height) <= 100.01
