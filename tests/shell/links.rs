use oddsmith::compute::random::Random;
use oddsmith::form::{Action, Pick};
use oddsmith::jobs::Job;
use oddsmith::link::data::{DataError, pack, unpack};
use oddsmith::link::{Entry, Link};

use crate::VIEWS;
use crate::walk::walk;

fn awkward_text(random: &mut Random) -> String {
    const PIECES: [&str; 18] = [
        "%", "%2C", "&", "=", "#", "?", ",", ":", "+", " ", "é", "🎲", "\"", "(", "\n", "a", "7",
        "<",
    ];
    (0..random.die(8))
        .map(|_| PIECES[random.below(18) as usize])
        .collect()
}

#[test]
fn values_are_percent_decoded_and_nothing_more() {
    let link = Link::parse("#loot?p=10%&foe=2,ogre,dmg:2d8+4,name:Grug%2C%20Jr&rule=hybrid,c:0,75");
    assert_eq!(link.get("p").unwrap(), "10%");
    let foe = &link.entries("foe")[0];
    assert_eq!(foe.words, ["2", "ogre"]);
    assert_eq!(
        (foe.get("dmg"), foe.get("name")),
        (Some("2d8+4"), Some("Grug, Jr"))
    );
    assert_eq!(link.entries("rule")[0].get("c"), Some("0,75"));
}

#[test]
fn any_text_survives_a_link() {
    let mut random = Random::new(1, &[]);
    for _ in 0..2000 {
        let [value, word, name] = [(); 3].map(|()| awkward_text(&mut random));
        let entries = [Entry {
            words: vec![word],
            pairs: vec![("name".into(), name)],
        }];
        let link = Link::parse("fight")
            .with("title", &value)
            .with_entries("foe", &entries);
        let reread = Link::parse(&link.to_string());
        assert_eq!(
            (reread.get("title"), reread.entries("foe")),
            (Some(value), entries.into())
        );
    }
}

#[test]
fn an_edit_keeps_the_order_of_keys() {
    let link = Link::parse("#odds?diff=1&pcs=3&npcs=2")
        .with("pcs", 5)
        .without("diff")
        .with("slot", "rolled");
    assert_eq!(link.to_string(), "#odds?pcs=5&npcs=2&slot=rolled");
}

#[test]
fn data_unpacks_up_to_its_limit_and_no_further() {
    let packed = pack(&"é".repeat(500));
    assert_eq!(unpack(&packed, 1000), Ok("é".repeat(500)));
    assert_eq!(unpack(&packed, 999), Err(DataError::TooLarge(999)));
    assert_eq!(
        unpack(&packed[..packed.len() - 4], 1000),
        Err(DataError::Damaged)
    );
    assert_eq!(unpack("not base64!", 1000), Err(DataError::Damaged));
}

/// Whatever is typed into a field is still there afterwards, or has been understood.
#[test]
fn no_field_loses_what_was_typed() {
    for view in VIEWS {
        let (form, _) = Job::open(view, &Link::parse(view.id).into());
        for field in form.fields() {
            let Action::Go(link) = field.enter(form.link.clone(), "1e999 & co") else {
                continue;
            };
            let (edited, _) = Job::open(view, &link.into());
            assert!(
                edited.fields().any(|field| field.text == "1e999 & co"),
                "{}: {}",
                view.id,
                field.label
            );
        }
    }
}

#[test]
fn no_typing_or_pressing_breaks_a_view() {
    for view in VIEWS {
        let (mut random, mut choices) = (Random::new(9, &[]), 0..150);
        let mut choose = |count: usize| choices.next().map(|_| random.below(count as u32) as usize);
        walk(view, Link::parse(view.id), &mut choose);
        assert!(choices.is_empty());
    }
}

#[test]
fn a_search_puts_the_closest_names_first() {
    let picks = [
        ("Ogre Zombie", "CR 2, undead"),
        ("Aboleth", "CR 10, aberration"),
        ("Ogre", "CR 2, giant"),
        ("Ghoul", "CR 1, undead"),
    ]
    .map(|(label, detail)| Pick::new("", label, detail));
    let found = |query| {
        Pick::matching(&picks, query)
            .iter()
            .map(|pick| pick.label.as_str())
            .collect::<Vec<_>>()
    };
    assert_eq!(found("OGRE"), ["Ogre", "Ogre Zombie"]);
    assert_eq!(found("cr 1"), ["Ghoul", "Aboleth"]);
    assert_eq!(found("undead 2"), ["Ogre Zombie"]);
    assert_eq!(found("").len(), 4);
}

#[test]
fn a_link_survives_chat_apps_markdown_and_html() {
    let wipe = |fragment| crate::report(fragment).result("wipe").unwrap().value;
    let clean = wipe("#fight?fights=200&pc_target=random&pc=4,level:5&foe=2,troll");
    for damaged in [
        "#fight?fights=200&amp;pc_target=random&amp;amp;pc=4,level:5&#38;foe=2,troll",
        "#fight?fights=200&pc\\_target=random&foe=2,troll&pc=4,level:5).",
        "#fight?pc_target=random&pc=4,level:5&foe=2,troll&fights=200%22,",
        "#fight%3Ffights%3D200%26pc_target%3Drandom%26pc%3D4%2Clevel%3A5%26foe%3D2%2Ctroll",
        "#fight?fights=200&pc_target=random&pc=4,level:5&foe=2,troll&utm_source=chat",
    ] {
        assert_eq!(wipe(damaged), clean, "{damaged}");
    }
    assert_eq!(
        crate::report("#odds?diff=0.9."),
        crate::report("#odds?diff=0.9")
    );
    assert_eq!(Link::parse("#tiers).").view(), "tiers");
}

#[test]
fn punctuation_that_was_typed_is_neither_dropped_nor_left_for_a_chat_app_to_drop() {
    let typed = Link::parse("odds").with("diff", "0.9.");
    assert_eq!(typed.to_string(), "#odds?diff=0.9%2E");
    assert!(Job::open(VIEWS[0], &typed.into()).1.is_none());
    let released = Link::parse("#fight?foe=1,ogre,name:Grug%20Jr.");
    let (form, _) = Job::open(&oddsmith::views::fight::VIEW, &released.into());
    assert!(form.fields().any(|field| field.text == "Grug Jr."));
}

#[test]
fn only_a_share_that_a_percent_sign_would_mend_is_told_to_add_one() {
    let is_hinted = |query: &str| {
        let (form, _) = Job::open(&oddsmith::views::tiers::VIEW, &Link::parse(query).into());
        form.messages()[0].contains("add the % sign")
    };
    assert!(is_hinted("#tiers?risk=10") && is_hinted("#tiers?cv=80,1,1,1"));
    assert!(
        !is_hinted("#tiers?risk=110%")
            && !is_hinted("#tiers?risk=150")
            && !is_hinted("#tiers?rounds=150")
    );
}

#[test]
fn a_full_stop_costs_no_ability() {
    let ehd = |special| {
        crate::report(&format!("#ehd?hd=4&special={special}"))
            .result("ehd")
            .unwrap()
            .value
    };
    assert_eq!(ehd("Poison."), ehd("Poison"));
}

#[test]
fn a_list_that_was_cut_short_has_one_problem() {
    let link = Link::parse("#bestiary?title=fen.csv&encoding=UTF-8&data=AAAA");
    let (form, _) = Job::open(&oddsmith::views::bestiary::VIEW, &link.into());
    assert_eq!(form.messages().len(), 1, "{:?}", form.messages());
}

#[test]
fn a_search_needs_no_accents() {
    let picks = [Pick::new("", "Émissaire Käfer", "")];
    assert_eq!(Pick::matching(&picks, "emissaire kafer").len(), 1);
}

#[test]
fn a_pin_compares_table_rows_by_name() {
    let mut now = crate::report("#loot?rule=independent&rule=hybrid,c:0.2");
    let changes = now.compare_with(&crate::report("#loot?rule=independent&rule=hybrid"));
    assert!(
        changes[0].starts_with("Randomised threshold, ") && changes[0].contains('→'),
        "{changes:?}"
    );
    let changes =
        crate::report("#loot?rule=dither").compare_with(&crate::report("#loot?rule=independent"));
    assert!(changes.contains(&"Worst gap: ∞ → 10".into()), "{changes:?}");
}
