use oddsmith::chart::draw::{Caption, Palette, poster, svg};
use oddsmith::chart::{Axis, Mark, Plot, Series, Style, Xy};
use oddsmith::compute::random::Random;
use oddsmith::report::Unit;

use crate::report;

/// The plot draws, and everything that can be read out lies on the canvas and in the table.
#[track_caller]
fn assert_sound(plot: &Plot, width: f64) {
    let scene = plot.scene(width, plot.height(width), &Palette::DARK);
    let rows = plot.table().rows.len();
    for stop in &scene.stops {
        let area = stop.area;
        assert!(
            stop.row < rows
                && area.left >= 0.0
                && area.top >= 0.0
                && area.right <= width
                && area.bottom <= scene.height,
            "{stop:?}"
        );
    }
    assert!(svg(&scene, "", "").unwrap().len() < 3_000_000);
}

#[test]
fn every_figure_draws_narrow_and_wide() {
    for link in [
        "#odds",
        "#odds?diff=0&pc_cv=0",
        "#tiers",
        "#loot",
        "#loot?p=1",
        "#fight?fights=200",
        "#ehd?monster=iron-golem",
    ] {
        for figure in report(link).figures() {
            assert_sound(&figure.plot, 270.0);
            assert_sound(&figure.plot, 900.0);
        }
    }
}

#[test]
fn no_numbers_hang_or_break_an_axis() {
    const ODD: [f64; 10] = [
        0.0,
        1.0,
        -1.0,
        1e-300,
        1e300,
        1e15,
        0.1,
        f64::NAN,
        f64::INFINITY,
        f64::NEG_INFINITY,
    ];
    let mut random = Random::new(3, &[]);
    for case in 0..600 {
        let mut odd = || ODD[random.below(10) as usize];
        let points: Vec<_> = (0..case % 4).map(|_| (odd(), odd())).collect();
        let plain = Axis::new("", Unit::Number);
        let axes = [
            plain.clone(),
            plain.clone().log(),
            plain.clone().between(odd(), odd()),
            plain.log().between(odd(), odd()),
        ];
        let mark = [Mark::Line, Mark::Bars, Mark::Dots][case % 3];
        let series = vec![Series::new("", mark, Style::FOES, points)];
        assert_sound(
            &Xy::new(
                axes[case / 4 % 4].clone(),
                axes[case / 16 % 4].clone(),
                series,
            )
            .marked_at(odd())
            .into(),
            400.0,
        );
    }
}

#[test]
fn a_picture_carries_its_words() {
    let report = report("#odds");
    let caption = Caption {
        caveats: String::new(),
        assumptions: "<b> & \u{1}co".into(),
        address: "https://example.com/#odds?a=1&b=2".into(),
    };
    let text = svg(
        &poster(report.figures().next().unwrap(), &caption, &Palette::LIGHT),
        "Title",
        &caption.address,
    )
    .unwrap();
    for words in [
        "Winning and losing",
        "Party loses",
        "Deadly",
        "&lt;b&gt; &amp;  co",
        "Oddsmith: https://example.com/#odds?a=1&amp;b=2",
    ] {
        assert!(text.contains(words), "{words}");
    }
}

#[test]
fn twelve_lines_differ_in_both_colour_and_dashes() {
    use oddsmith::chart::Style;
    for (a, b) in (0..12).flat_map(|a| (0..a).map(move |b| (Style::nth(a), Style::nth(b)))) {
        assert_ne!(
            oddsmith::chart::draw::dash_pattern(a.dash),
            oddsmith::chart::draw::dash_pattern(b.dash)
        );
        assert!(
            [Palette::LIGHT, Palette::DARK]
                .iter()
                .all(|palette| palette.ink(a.ink) != palette.ink(b.ink))
        );
    }
}
