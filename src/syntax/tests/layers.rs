//! The modules of `syntax` import each other in no circle.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

/// Each may use only those before it.
const LAYERS: [&str; 19] = [
    "span",
    "source",
    "alphabet",
    "declaration",
    "options",
    "problem",
    "line",
    "directive",
    "written",
    "read",
    "grid",
    "scan",
    "surroundings",
    "holder",
    "joined_comment",
    "title",
    "style",
    "from_text",
    "tests",
];

/// The words of each `use` declaration.
fn imports(source: &str) -> impl Iterator<Item = Vec<&str>> {
    let paths = source.split(';').filter_map(|item| Some(item.rsplit_once("use ")?.1));
    paths.map(|path| {
        path.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|it| !it.is_empty()).collect()
    })
}

#[test]
fn each_module_uses_only_those_before_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/syntax");
    let layer_of = |name: &str| LAYERS.iter().position(|layer| *layer == name);
    let index = fs::read_to_string(root.join("mod.rs")).unwrap();
    let exported: HashMap<&str, usize> = imports(&index)
        .flat_map(|words| {
            let layer = layer_of(words[0]);
            words.into_iter().skip(1).filter_map(move |name| Some((name, layer?)))
        })
        .collect();

    let mut count = 0;
    for entry in ignore::Walk::new(&root).map(Result::unwrap).filter(|it| it.path().is_file()) {
        let top = entry.path().strip_prefix(&root).unwrap().iter().next().unwrap();
        let top = top.to_str().unwrap().trim_end_matches(".rs");
        if top == "mod" || entry.file_name() == "tests.rs" {
            continue;
        }
        let own = layer_of(top).expect(top);
        for words in imports(&fs::read_to_string(entry.path()).unwrap()) {
            let names = match &words[..] {
                ["crate", "syntax", names @ ..] => names,
                ["super", names @ ..] if entry.depth() == 1 => names,
                _ => continue,
            };
            let used = match names.first().and_then(|name| layer_of(name)) {
                Some(layer) => Some(layer),
                None => names.iter().filter_map(|name| exported.get(name).copied()).max(),
            };
            assert!(used <= Some(own), "{} uses {names:?}", entry.path().display());
            count += 1;
        }
    }
    assert!(count > LAYERS.len());
}
