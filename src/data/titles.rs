//! Which value or key is the title of a record.

use super::name::NameId;
use super::tree::{Node, NodeId, Shape, Tree};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Title {
    #[default]
    None,
    /// The value of this node: `7` in `"id": 7`.
    Value(u32),
    /// The key of this node: `monday` in `"monday": "53..7"`.
    Key(u32),
}

impl Title {
    /// The best among these `fields`: an id comes before a name.
    pub(super) fn among(tree: &Tree, fields: impl Iterator<Item = NodeId>) -> Title {
        let is_title = |node: &Node| {
            node.name.role.is_title() && matches!(node.shape, Shape::Word(_) | Shape::Text(_))
        };
        let titles = fields.filter(|&it| is_title(&tree.nodes[it]));
        let best = titles.min_by_key(|&it| tree.nodes[it].name.rank());
        best.map_or(Title::None, |id| Title::Value(id as u32))
    }

    /// The best among the fields of a list or an object.
    pub(super) fn of(tree: &Tree, container: NodeId) -> Title {
        let fields = tree.children(container).filter(|&it| !tree.nodes[it].name.is_one_of_many);
        Title::among(tree, fields)
    }

    pub(super) fn or(self, other: Title) -> Title {
        if self == Title::None { other } else { self }
    }

    /// This one, unless `other` has a better name.
    pub(super) fn or_better(self, other: Title, tree: &Tree) -> Title {
        let rank = |id: u32| tree.nodes[id as usize].name.rank();
        match (self, other) {
            (Title::Value(own), Title::Value(id)) if rank(id) < rank(own) => other,
            _ => self.or(other),
        }
    }

    pub(super) fn name(self, tree: &Tree) -> Option<NameId> {
        let Title::Value(id) = self else { return None };
        Some(tree.nodes[id as usize].name.id)
    }
}
