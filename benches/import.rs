//! Reading fifth-edition stat blocks.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use oddsmith::import::fifth::{catalogue, import, monster, monster_text};

const MONSTERS: usize = 2_000;

fn bundled(criterion: &mut Criterion) {
    for id in ["ogre", "adult-red-dragon-2024", "lich"] {
        criterion.bench_function(id, |bencher| bencher.iter(|| monster(black_box(id))));
    }
}

fn files(criterion: &mut Criterion) {
    let texts: Vec<_> = catalogue()
        .map(|entry| monster_text(entry.id).unwrap())
        .cycle()
        .take(MONSTERS)
        .collect();
    let list = include_str!("../tests/fifth/files/bog-queen-5e-bits.json").trim();
    let records = vec![list.trim_matches(['[', ']']); MONSTERS];
    let mut group = criterion.benchmark_group("2,000 monsters");
    group.sample_size(10);
    for (format, source) in [
        ("text", texts.join("\n\n")),
        ("json", format!("[{}]", records.join(","))),
    ] {
        let read = || {
            import(&source).map(|found| found.iter().flat_map(|creature| creature.block()).count())
        };
        assert_eq!(read(), Ok(MONSTERS));
        group.bench_function(format, |bencher| bencher.iter(read));
    }
}

criterion_group!(benches, bundled, files);
criterion_main!(benches);
