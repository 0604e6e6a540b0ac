//! The few SVG shapes that the chart needs. All text passes through [`escape`].

use crate::text::printable;

const STYLE: &str = "text{font:12px sans-serif;fill:#333}\
    .title{font-size:16px;font-weight:bold;fill:#111}\
    .note{fill:#666}.tick{font-size:10px;fill:#666}.bad{font-weight:bold;fill:#c0262d}\
    .end{text-anchor:end}.middle{text-anchor:middle}\
    path{fill:none}.grid{stroke:#e2e2e2}.head{stroke:#777}\
    .clean,.spoilt{stroke-width:3;stroke-linecap:round}.clean{stroke:#0072b2}.spoilt{stroke:#c0262d}";

#[derive(Clone, Copy)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    pub fn right(self) -> f64 {
        self.left + self.width
    }

    pub fn bottom(self) -> f64 {
        self.top + self.height
    }
}

#[derive(Default)]
pub struct Canvas(String);

impl Canvas {
    pub fn text(&mut self, (x, y): (f64, f64), class: &str, text: &str) {
        self.0 +=
            &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" class=\"{class}\">{}</text>\n", escape(text));
    }

    /// The hint shows when the pointer rests on it.
    pub fn rect(&mut self, Area { left, top, width, height }: Area, fill: &str, hint: &str) {
        self.0 += &format!(
            "<rect x=\"{left:.1}\" y=\"{top:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" \
             fill=\"{fill}\"><title>{}</title></rect>\n",
            escape(hint)
        );
    }

    pub fn line(&mut self, class: &str, points: impl IntoIterator<Item = (f64, f64)>) {
        let points: Vec<_> = points.into_iter().map(|(x, y)| format!("{x:.1} {y:.1}")).collect();
        self.path(class, &format!("M{}", points.join("L")));
    }

    pub fn dots(&mut self, class: &str, points: impl IntoIterator<Item = (f64, f64)>) {
        let dots: String = points.into_iter().map(|(x, y)| format!("M{x:.1} {y:.1}h.01")).collect();
        if !dots.is_empty() {
            self.path(class, &dots);
        }
    }

    /// Upright lines at round numbers of seconds, labelled below the area.
    pub fn time_axis(&mut self, area: Area, seconds: f64) {
        let step = round_step(seconds / 6.0);
        for tick in (0..).map(|n| f64::from(n) * step).take_while(|&tick| tick <= seconds) {
            let x = area.left + area.width * tick / seconds;
            self.line("grid", [(x, area.top), (x, area.bottom())]);
            let label = format!("{} s", (tick * 1e4).round() / 1e4);
            self.text((x, area.bottom() + 12.0), "tick middle", &label);
        }
    }

    pub fn finish(self, title: &str, width: f64, height: f64) -> String {
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\">\n<title>{}</title>\n<style>{STYLE}</style>\n\
             <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
            escape(title),
            self.0
        )
    }

    fn path(&mut self, class: &str, data: &str) {
        self.0 += &format!("<path class=\"{class}\" d=\"{data}\"/>\n");
    }
}

/// The first of 1, 2, 5, 10, 20... times a power of ten that is no less than `least`.
fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|n| n * power)
        .find(|&step| step >= least)
        .unwrap_or(10.0 * power)
}

fn escape(text: &str) -> String {
    // XML forbids these two, and no entity can stand for them.
    let text = printable(text).replace(['\u{FFFE}', '\u{FFFF}'], "?");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
