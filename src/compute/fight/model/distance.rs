//! Ranges and areas, in feet.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Range {
    pub normal: u32,
    /// An attack past its normal range, up to this, has disadvantage.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub long: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Area {
    pub shape: Shape,
    /// The length of a cone or a line, the side of a cube, or the radius of any other.
    pub feet: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Cone,
    Cube,
    Cylinder,
    /// Around its user.
    Emanation,
    Line,
    /// Around a point.
    Sphere,
}

impl Area {
    /// How many it catches, by the usual rule for play without a map.
    pub fn usual_targets(self) -> u32 {
        let feet_each = match self.shape {
            Shape::Cone => 10,
            Shape::Line => 30,
            Shape::Cube | Shape::Cylinder | Shape::Emanation | Shape::Sphere => 5,
        };
        self.feet.div_ceil(feet_each).max(1)
    }
}
