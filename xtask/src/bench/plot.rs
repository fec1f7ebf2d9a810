//! The speed-ups that have a target, as bars in an SVG picture.

use anyhow::{Result, ensure};
use camino::Utf8Path;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::report::{Row, Target, Unit, rounded};

const BAR: RGBColor = RGBColor(0, 114, 178);
const FONT: (&str, u32) = ("sans-serif", 16);

pub(super) fn write(path: &Utf8Path, rows: &[Row]) -> Result<()> {
    let with_target = |row| match row {
        &Row { unit: Unit::Milliseconds, target: Target::Better(Some(it)), .. } => Some((row, it)),
        _ => None,
    };
    let bars: Vec<_> = rows.iter().rev().filter_map(with_target).collect();
    ensure!(!bars.is_empty(), "nothing to plot: no part timed slc beside a peer");
    let longest = bars.iter().map(|(row, target)| row.ratio().max(*target)).fold(0.0, f64::max);

    let canvas = SVGBackend::new(path, (860, 110 + 28 * bars.len() as u32)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&canvas)
        .caption("How many times as fast slc is. A black line marks the target", FONT)
        .margin(20)
        .x_label_area_size(30)
        .y_label_area_size(380)
        .build_cartesian_2d(0.0..longest * 1.15, -0.5..bars.len() as f64 - 0.5)?;
    chart
        .configure_mesh()
        .disable_y_mesh()
        .y_labels(0)
        .x_label_formatter(&|ratio| format!("{ratio}x"))
        .label_style(FONT)
        .light_line_style(TRANSPARENT)
        .draw()?;
    let font = |side| TextStyle::from(FONT).pos(Pos::new(side, VPos::Center));
    let area = chart.plotting_area();
    for (index, &(row, target)) in bars.iter().enumerate() {
        let (y, ratio) = (index as f64, row.ratio());
        area.draw(&Rectangle::new([(0.0, y - 0.3), (ratio, y + 0.3)], BAR.filled()))?;
        area.draw(&PathElement::new(
            [(target, y - 0.4), (target, y + 0.4)],
            BLACK.stroke_width(2),
        ))?;
        let (left, middle) = chart.backend_coord(&(0.0, y));
        let (right, _) = chart.backend_coord(&(ratio.max(target), y));
        let title = format!("{}, beside {}", row.measure, row.peer).replace('`', "");
        canvas.draw_text(&title, &font(HPos::Right), (left - 8, middle))?;
        canvas.draw_text(
            &format!("{}x", rounded(ratio)),
            &font(HPos::Left),
            (right + 8, middle),
        )?;
    }
    Ok(canvas.present()?)
}
