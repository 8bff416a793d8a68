//! The list of the games.

use serde_json::{Value, json};

use crate::text::aligned;
use crate::variant::games::GAMES;
use crate::variant::parameter::Parameter;

pub(crate) fn text() -> String {
    let flag = |own: &Parameter| match own.needed {
        Some(_) => format!("--{}", own.key),
        None => format!("[--{}]", own.key),
    };
    let mut rows = vec![["game", "flags", "position", "rules"].map(str::to_owned).to_vec()];
    for about in GAMES.iter().map(|listing| &listing.about) {
        let flags = Vec::from_iter(about.parameters.iter().map(flag)).join(" ");
        let position = match about.position.names {
            [stem] if *about.position.count.end() > 1 => format!("{stem}s"),
            names => names.join(","),
        };
        rows.push(vec![about.name.to_owned(), flags, position, about.summary.to_owned()]);
    }
    let hint = "Try `cardnim variant chomp --position 4,4,4`. `cardnim variant --help` explains the flags.";
    format!("{}\n{hint}\n", aligned(&rows, |_| false))
}

pub(crate) fn json() -> Value {
    let parameter =
        |own: &Parameter| json!({"name": own.key, "about": own.about, "required": own.needed.is_some()});
    let games = GAMES.iter().map(|listing| &listing.about).map(|about| {
        let parameters = Value::from_iter(about.parameters.iter().map(parameter));
        json!({"name": about.name, "rules": about.summary, "position": about.position.about, "parameters": parameters})
    });
    json!({"games": Value::from_iter(games)})
}
