//! Fifth-edition imports, and the prose of whatever they hold.
#![no_main]

use oddsmith::compute::fight::{BlockFault, Encounter, Group, Rules, SetupError, StatBlock};
use oddsmith::import::fifth::import;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for block in import(text)
        .iter()
        .flatten()
        .flat_map(|found| found.block())
    {
        // What was read can be stored, and opens as the same block.
        let stored = serde_json::to_string(&block).unwrap();
        assert_eq!(serde_json::from_str::<StatBlock>(&stored).unwrap(), block);
        // The engine may refuse a number as too large, but never the block's structure.
        let side = [Group::new(1, block)];
        if let Err(SetupError::Block { fault, .. }) =
            Encounter::new(&side, &side, &Rules::default())
        {
            assert_ne!(fault, BlockFault::Reference);
        }
    }
});
