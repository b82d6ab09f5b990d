//! Vector painting. Coordinates are design units, which do not depend on the picture's size in
//! pixels.

use macroquad::math::{Rect, Vec2, Vec3, vec2};
use tiny_skia::{
    Color, FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Paint, Path, PathBuilder,
    Pixmap, Point, Shader, SpreadMode, Stroke, Transform,
};

use crate::draw::Rgba;

pub struct Pen {
    pub picture: Pixmap,
    /// The picture's size in design units.
    pub size: Vec2,
    transform: Transform,
}

/// A solid colour or a gradient.
pub struct Fill(Shader<'static>);

impl From<Rgba> for Fill {
    fn from(colour: Rgba) -> Fill {
        Fill(Shader::SolidColor(skia_colour(colour)))
    }
}

fn skia_colour(Rgba(colour): Rgba) -> Color {
    let straight = (colour.truncate() / colour.w.max(0.001)).clamp(Vec3::ZERO, Vec3::ONE);
    Color::from_rgba(straight.x, straight.y, straight.z, colour.w).unwrap_or(Color::TRANSPARENT)
}

/// Returns a gradient whose colours are evenly spaced from one point to another.
pub fn linear_gradient(from: Vec2, to: Vec2, colours: &[Rgba]) -> Fill {
    let stops = colours.iter().enumerate().map(|(index, &colour)| {
        GradientStop::new(index as f32 / (colours.len() - 1) as f32, skia_colour(colour))
    });
    let shader = LinearGradient::new(
        Point::from_xy(from.x, from.y),
        Point::from_xy(to.x, to.y),
        stops.collect(),
        SpreadMode::Pad,
        Transform::identity(),
    );
    shader.map_or_else(|| colours[0].into(), Fill)
}

/// Returns a gradient whose colours are evenly spaced from the top of `rect` to its bottom.
pub fn vertical_gradient(rect: Rect, colours: &[Rgba]) -> Fill {
    linear_gradient(vec2(0.0, rect.y), vec2(0.0, rect.bottom()), colours)
}

impl Pen {
    /// Starts a transparent picture whose shorter side is `short_side` design units long.
    pub fn new(width: u32, height: u32, short_side: f32) -> Option<Pen> {
        let scale = width.min(height) as f32 / short_side;
        Some(Pen {
            picture: Pixmap::new(width, height)?,
            size: vec2(width as f32, height as f32) / scale,
            transform: Transform::from_scale(scale, scale),
        })
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.size.x, self.size.y)
    }

    /// Calls `paint` with the origin moved to `origin` and everything scaled by `scale`.
    pub fn at(&mut self, origin: Vec2, scale: f32, paint: impl FnOnce(&mut Pen)) {
        let outer = self.transform;
        self.transform = outer.pre_translate(origin.x, origin.y).pre_scale(scale, scale);
        paint(self);
        self.transform = outer;
    }

    pub fn fill(&mut self, path: Option<Path>, with: impl Into<Fill>) {
        if let Some(path) = path {
            let paint = Paint { shader: with.into().0, ..Paint::default() };
            self.picture.fill_path(&path, &paint, FillRule::Winding, self.transform, None);
        }
    }

    pub fn stroke(&mut self, path: Option<Path>, width: f32, with: impl Into<Fill>) {
        if let Some(path) = path {
            let paint = Paint { shader: with.into().0, ..Paint::default() };
            let stroke = Stroke {
                width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            self.picture.stroke_path(&path, &paint, &stroke, self.transform, None);
        }
    }

    /// Sets every pixel to white, with the opacity that `coverage` returns for its position.
    /// Positions run from -1 to 1 on both axes.
    pub fn shade(&mut self, coverage: impl Fn(Vec2) -> f32) {
        let (width, height) = (self.picture.width() as usize, self.picture.height() as f32);
        for (index, pixel) in self.picture.data_mut().chunks_exact_mut(4).enumerate() {
            let at = (vec2((index % width) as f32, (index / width) as f32) + 0.5)
                / vec2(width as f32, height);
            pixel.fill((coverage(at * 2.0 - 1.0) * 255.0).round() as u8);
        }
    }
}

pub fn rounded_rect(rect: Rect, radius: f32) -> Option<Path> {
    /// How far a quarter circle's control points are from its corner, in radii.
    const CONTROL_POINT_OFFSET: f32 = 0.4477;
    let radius = radius.min(rect.w / 2.0).min(rect.h / 2.0);
    let corners = [
        vec2(rect.right(), rect.y),
        vec2(rect.right(), rect.bottom()),
        vec2(rect.x, rect.bottom()),
        rect.point(),
    ];
    let mut path = PathBuilder::new();
    path.move_to(rect.x + radius, rect.y);
    for (corner, direction) in corners.into_iter().zip([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y])
    {
        let (before, after) = (-direction * radius, direction.perp() * radius);
        let [a, b, c, d] =
            [before, before * CONTROL_POINT_OFFSET, after * CONTROL_POINT_OFFSET, after]
                .map(|offset| corner + offset);
        path.line_to(a.x, a.y);
        path.cubic_to(b.x, b.y, c.x, c.y, d.x, d.y);
    }
    path.close();
    path.finish()
}

pub fn circle(centre: Vec2, radius: f32) -> Option<Path> {
    PathBuilder::from_circle(centre.x, centre.y, radius)
}

/// Returns a path of straight lines through `points`.
pub fn polyline(points: impl IntoIterator<Item = Vec2>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for point in points {
        if path.is_empty() {
            path.move_to(point.x, point.y)
        } else {
            path.line_to(point.x, point.y)
        }
    }
    path.finish()
}

/// Returns a closed star with `rays` points, centred on the origin.
pub fn star(rays: usize, outer: f32, inner: f32) -> Option<Path> {
    polyline((0..=2 * rays).map(|point| {
        let direction =
            Vec2::from_angle(point as f32 * std::f32::consts::PI / rays as f32).rotate(Vec2::NEG_Y);
        direction * if point % 2 == 0 { outer } else { inner }
    }))
}

/// Parses a subset of SVG path syntax: absolute `M`, `L`, `Q` and `Z`. `O x y radius` adds a
/// circle.
pub fn parse_path(text: &str) -> Option<Path> {
    let mut path = PathBuilder::new();
    let mut command = "M";
    let mut numbers = Vec::new();
    for word in text.split_whitespace() {
        match word.parse::<f32>() {
            Ok(number) => numbers.push(number),
            Err(_) => command = word,
        }
        match (command, &numbers[..]) {
            ("M", &[x, y]) => {
                path.move_to(x, y);
                command = "L";
            }
            ("L", &[x, y]) => path.line_to(x, y),
            ("Q", &[x1, y1, x, y]) => path.quad_to(x1, y1, x, y),
            ("O", &[x, y, radius]) => path.push_circle(x, y, radius),
            ("Z", _) => path.close(),
            _ => continue,
        }
        numbers.clear();
    }
    path.finish()
}
