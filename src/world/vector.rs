//! Plane vectors and axis-aligned bounds.

use super::tolerance::WORLD_LIMIT;
use crate::error::Error;
use serde::{Deserialize, Serialize};
use std::ops::{Add, AddAssign, Mul, Neg, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Vector {
    pub x: f64,
    pub y: f64,
}

impl Vector {
    pub const ZERO: Self = Self::new(0.0, 0.0);
    pub const UP: Self = Self::new(0.0, 1.0);
    pub const DOWN: Self = Self::new(0.0, -1.0);
    pub const LEFT: Self = Self::new(-1.0, 0.0);
    pub const RIGHT: Self = Self::new(1.0, 0.0);

    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// A game's pair of numbers, which must be finite and within the world's range.
    pub fn checked(what: &str, [x, y]: [f64; 2]) -> Result<Self, Error> {
        if x.abs() <= WORLD_LIMIT && y.abs() <= WORLD_LIMIT {
            Ok(Self::new(x, y))
        } else {
            Err(Error::new(format!(
                "{what} must be finite and within 10^7, not [{x}, {y}]"
            )))
        }
    }

    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive when `other` points to the left of `self`.
    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Self {
        let length = self.length();
        if length == 0.0 {
            Self::ZERO
        } else {
            Self::new(self.x / length, self.y / length)
        }
    }

    /// The way "right" points on a surface with this normal.
    #[inline]
    pub fn tangent(self) -> Self {
        Self::new(self.y, -self.x)
    }

    /// The inverse of `tangent`.
    #[inline]
    pub fn normal(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Turned anticlockwise by an angle in radians.
    pub fn rotated(self, angle: f64) -> Self {
        let (sine, cosine) = libm::sincos(angle);
        Self::new(
            self.x * cosine - self.y * sine,
            self.x * sine + self.y * cosine,
        )
    }

    /// In the level turned upside down.
    #[inline]
    pub fn mirrored(self) -> Self {
        Self::new(self.x, -self.y)
    }

    /// Exact at both ends.
    #[inline]
    pub fn towards(self, other: Self, share: f64) -> Self {
        if share == 1.0 {
            other
        } else {
            self + (other - self) * share
        }
    }
}

impl From<[f64; 2]> for Vector {
    #[inline]
    fn from([x, y]: [f64; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<Vector> for [f64; 2] {
    #[inline]
    fn from(vector: Vector) -> Self {
        [vector.x, vector.y]
    }
}

impl Add for Vector {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Vector {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vector {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Neg for Vector {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

// One instruction each, where `f64::min` and `f64::max` spend three on NaN.
#[inline]
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline]
fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: Vector,
    pub max: Vector,
}

impl Bounds {
    pub const EMPTY: Self = Self {
        min: Vector::new(f64::INFINITY, f64::INFINITY),
        max: Vector::new(f64::NEG_INFINITY, f64::NEG_INFINITY),
    };

    #[inline]
    pub fn between(a: Vector, b: Vector) -> Self {
        Self { min: a, max: a }.union(Self { min: b, max: b })
    }

    pub fn around(points: impl IntoIterator<Item = Vector>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, point| {
            all.union(Self {
                min: point,
                max: point,
            })
        })
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Vector::new(
                lesser(self.min.x, other.min.x),
                lesser(self.min.y, other.min.y),
            ),
            max: Vector::new(
                greater(self.max.x, other.max.x),
                greater(self.max.y, other.max.y),
            ),
        }
    }

    #[inline]
    pub fn shifted(self, by: Vector) -> Self {
        Self {
            min: self.min + by,
            max: self.max + by,
        }
    }

    /// In the level turned upside down.
    #[inline]
    pub fn mirrored(self) -> Self {
        Self {
            min: Vector::new(self.min.x, -self.max.y),
            max: Vector::new(self.max.x, -self.min.y),
        }
    }

    #[inline]
    pub fn grown(self, by: f64) -> Self {
        Self {
            min: self.min - Vector::new(by, by),
            max: self.max + Vector::new(by, by),
        }
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    #[inline]
    pub fn holds(self, point: Vector) -> bool {
        self.meets(Self {
            min: point,
            max: point,
        })
    }

    #[inline]
    pub fn size(self) -> Vector {
        self.max - self.min
    }

    /// Clockwise, from the bottom left.
    pub fn corners(self) -> [Vector; 4] {
        let Self { min, max } = self;
        [
            min,
            Vector::new(min.x, max.y),
            max,
            Vector::new(max.x, min.y),
        ]
    }

    pub fn centre(self) -> Vector {
        (self.min + self.max) * 0.5
    }

    /// The point of these bounds that is nearest to `point`.
    pub fn nearest(self, point: Vector) -> Vector {
        Vector::new(
            lesser(greater(point.x, self.min.x), self.max.x),
            lesser(greater(point.y, self.min.y), self.max.y),
        )
    }
}

/// An upright rectangle in px, with y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The least x.
    pub left: f64,
    /// The least y.
    pub bottom: f64,
    /// The greatest x.
    pub right: f64,
    /// The greatest y.
    pub top: f64,
}

impl Rect {
    /// From its bottom left corner and its size, as a level file gives a `rect`.
    pub fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self {
            left: x,
            bottom: y,
            right: x + width,
            top: y + height,
        }
    }
}

impl From<Bounds> for Rect {
    #[inline]
    fn from(Bounds { min, max }: Bounds) -> Self {
        Self {
            left: min.x,
            bottom: min.y,
            right: max.x,
            top: max.y,
        }
    }
}

impl From<Rect> for Bounds {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self {
            min: Vector::new(rect.left, rect.bottom),
            max: Vector::new(rect.right, rect.top),
        }
    }
}
