//! The shape of an object, as its file gives it: in pixels, from the object's own position.

use super::syntax::Element;
use crate::Result;
use crate::levels::outline::{Outline, Point};

/// An ellipse is drawn as a polygon with this many corners.
const ROUND_CORNERS: u32 = 64;

#[derive(Clone, Debug, Default)]
pub(super) enum Figure {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Path(std::rc::Rc<Outline>),
    Text,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Shape {
    pub figure: Figure,
    pub at: Point,
    pub size: Point,
    /// Degrees clockwise, round `at`.
    pub rotation: f64,
}

impl Shape {
    /// What the object does not say is as in `template`.
    pub(super) fn read(object: &Element, template: &Self) -> Result<Self> {
        let mut figure = template.figure.clone();
        for child in &object.children {
            figure = match child.tag {
                "ellipse" => Figure::Ellipse,
                "capsule" => Figure::Capsule,
                "point" => Figure::Point,
                "polygon" => Figure::Path(Outline::Closed(child.points()?).into()),
                "polyline" => Figure::Path(Outline::Line(child.points()?).into()),
                "text" => Figure::Text,
                _ => continue,
            };
        }
        Ok(Self {
            figure,
            at: object.pair(["x", "y"])?,
            size: or_else(object.pair(["width", "height"])?, template.size),
            rotation: object.number("rotation")?.unwrap_or(template.rotation),
        })
    }

    pub(super) fn is_line(&self) -> bool {
        matches!(&self.figure, Figure::Path(path) if matches!(**path, Outline::Line(_)))
    }

    /// Its outline before it is turned and moved. A text is a note, and has none.
    pub(super) fn outline(&self, cell: Point) -> Option<Outline> {
        // A smaller round shape could lie between the centres of cells.
        let is_small = [0, 1].iter().any(|&it| self.size[it] < std::f64::consts::SQRT_2 * cell[it]);
        Some(match &self.figure {
            Figure::Ellipse if !is_small => rounded(self.size, self.size),
            Figure::Capsule if !is_small => rounded(self.size, [self.size[0].min(self.size[1]); 2]),
            Figure::Rectangle | Figure::Ellipse | Figure::Capsule => {
                Outline::rectangle([0.0; 2], self.size)
            }
            Figure::Point => Outline::point([0.0; 2]),
            Figure::Path(path) => Outline::clone(path),
            Figure::Text => return None,
        })
    }

    /// Turns points by its rotation.
    pub(super) fn turning(&self) -> impl Fn(Point) -> Point + use<> {
        let (sin, cos) = turn(self.rotation);
        move |[x, y]| [x * cos - y * sin, x * sin + y * cos]
    }
}

/// A size, with `other`'s side in place of any that is zero.
pub(super) fn or_else(size: Point, other: Point) -> Point {
    [0, 1].map(|axis| if size[axis] == 0.0 { other[axis] } else { size[axis] })
}

/// Sine and cosine, exact for quarter turns so that a turned wall keeps to its cells.
fn turn(degrees: f64) -> (f64, f64) {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    if degrees % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) }
}

/// A box whose corners are the quarters of an ellipse.
fn rounded(size: Point, ellipse: Point) -> Outline {
    let corners = (0..ROUND_CORNERS).map(|corner| {
        let (sin, cos) = turn((f64::from(corner) + 0.5) * 360.0 / f64::from(ROUND_CORNERS));
        let along = |axis: usize, unit: f64| {
            (size[axis] + (size[axis] - ellipse[axis]) * unit.signum() + ellipse[axis] * unit) / 2.0
        };
        [along(0, cos), along(1, sin)]
    });
    Outline::Closed(corners.collect())
}
