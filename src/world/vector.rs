//! Plane vectors and axis-aligned bounds.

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

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive when `other` points to the left of `self`.
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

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
    pub fn tangent(self) -> Self {
        Self::new(self.y, -self.x)
    }

    /// The inverse of `tangent`.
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

    /// Exact at both ends.
    pub fn towards(self, other: Self, share: f64) -> Self {
        if share == 1.0 {
            other
        } else {
            self + (other - self) * share
        }
    }
}

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Vector {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Neg for Vector {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

// One instruction each, where `f64::min` and `f64::max` spend three on NaN.
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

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

    pub fn shifted(self, by: Vector) -> Self {
        Self {
            min: self.min + by,
            max: self.max + by,
        }
    }

    pub fn grown(self, by: f64) -> Self {
        Self {
            min: self.min - Vector::new(by, by),
            max: self.max + Vector::new(by, by),
        }
    }

    pub fn meets(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    pub fn size(self) -> Vector {
        self.max - self.min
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
