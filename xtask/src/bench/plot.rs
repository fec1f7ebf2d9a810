//! Latency against project size, as an SVG picture.

use anyhow::Result;
use camino::Utf8Path;
use plotters::prelude::*;

use super::edits::Row;

const SERIES: [(&str, RGBColor); 5] = [
    ("New or deleted file", RGBColor(204, 121, 167)),
    ("Supertype", RGBColor(230, 159, 0)),
    ("Return type", RGBColor(213, 94, 0)),
    ("Body", RGBColor(0, 114, 178)),
    ("New method in the hub", RGBColor(0, 158, 115)),
];

pub(super) fn write(path: &Utf8Path, rows: &[Row]) -> Result<()> {
    let points = |title| {
        rows.iter()
            .filter(move |row| row.title == title)
            .map(|row| (row.classes as f64, row.median))
    };
    let all = || SERIES.iter().flat_map(|series| points(series.0));
    let (narrowest, widest) =
        all().fold((f64::MAX, 0.0_f64), |(low, high), (x, _)| (low.min(x), high.max(x)));
    let slowest = all().map(|(_, y)| y).fold(0.0, f64::max);

    let canvas = SVGBackend::new(path, (720, 420)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&canvas)
        .caption("From an edit to the whole workspace's diagnostics", ("sans-serif", 20))
        .margin(20)
        .x_label_area_size(45)
        .y_label_area_size(55)
        .build_cartesian_2d((narrowest * 0.9..widest * 1.1).log_scale(), 0.0..slowest * 1.6)?;
    chart
        .configure_mesh()
        .x_desc("classes")
        .y_desc("median ms")
        .x_label_formatter(&|classes| format!("{classes:.0}"))
        .label_style(("sans-serif", 15))
        .light_line_style(TRANSPARENT)
        .draw()?;
    for (title, colour) in SERIES {
        let style = colour.filled().stroke_width(2);
        chart
            .draw_series(LineSeries::new(points(title), style).point_size(3))?
            .label(title)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
    }
    let mut legend = chart.configure_series_labels();
    legend
        .position(SeriesLabelPosition::UpperLeft)
        .label_font(("sans-serif", 15))
        .background_style(WHITE)
        .draw()?;
    Ok(canvas.present()?)
}
