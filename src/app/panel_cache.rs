//! The panel's pixels, of which only the rows that have changed are painted again.

use super::layout::Layout;
use crate::draw::Canvas;
use egui::epaint::ClippedShape;
use egui::{Rangef, Rect};

/// Points. Smoothing reaches beyond a shape's own bounds.
const FRINGE: f32 = 2.0;

#[derive(Default)]
pub(super) struct PanelCache {
    /// With the pixels to a point.
    layout: Option<(Layout, f32)>,
    shapes: Vec<ClippedShape>,
    pixels: Vec<[u8; 4]>,
}

impl PanelCache {
    /// Takes the panel's own out of a frame's `shapes`, and puts them on the frame, whose panel must
    /// be blank. A menu or a tooltip is not among them.
    pub fn paint(
        &mut self,
        frame: &mut Canvas,
        layout: Layout,
        pixels_per_point: f32,
        shapes: &mut Vec<ClippedShape>,
        paint: impl FnOnce(&mut Canvas, Vec<ClippedShape>),
    ) {
        let [left, top] = layout.panel_corner();
        let corner = egui::pos2(left as f32, top as f32) / pixels_per_point;
        let area = Rect::from_min_max(corner, Rect::EVERYTHING.max).expand(FRINGE);
        // A later shape that isn't the panel's may lie over it, and stays on top of all that follows.
        let is_own = |it: &ClippedShape| area.contains(it.clip_rect.min);
        let count = shapes.iter().take_while(|it| is_own(it)).count();
        let own: Vec<ClippedShape> = shapes.drain(..count).collect();

        let width = frame.width - left;
        let mut changed = changed_span(&self.shapes, &own);
        if self.layout.replace((layout, pixels_per_point)) != self.layout {
            self.pixels.resize(width * (frame.height - top), [0; 4]);
            changed = Rangef::EVERYTHING;
        }
        let near = changed.expand(FRINGE);
        let touched = own.iter().filter(|it| span(it).intersects(near));
        paint(frame, touched.cloned().collect());
        self.shapes = own;

        let rows = frame.pixels.chunks_mut(layout.window[0]).zip(0..).skip(top);
        for ((row, y), kept) in rows.zip(self.pixels.chunks_mut(width)) {
            if changed.contains(y as f32 / pixels_per_point) {
                kept.copy_from_slice(&row[left..]);
            } else {
                row[left..].copy_from_slice(kept);
            }
        }
    }
}

/// The heights that a shape covers.
fn span(shape: &ClippedShape) -> Rangef {
    shape.shape.visual_bounding_rect().y_range().expand(FRINGE)
}

/// The heights of all that lies between the first difference and the last.
fn changed_span(old: &[ClippedShape], new: &[ClippedShape]) -> Rangef {
    let is_same = |(one, other): &(&ClippedShape, &ClippedShape)| one == other;
    let start = old.iter().zip(new).take_while(is_same).count();
    let (old, new) = (&old[start..], &new[start..]);
    let from_end = old.iter().rev().zip(new.iter().rev());
    let end = from_end.take_while(is_same).count();
    let differing = old[..old.len() - end].iter().chain(&new[..new.len() - end]);
    differing.map(span).fold(Rangef::NOTHING, |all, one| {
        Rangef::new(all.min.min(one.min), all.max.max(one.max))
    })
}
