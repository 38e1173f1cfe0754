#pragma once

#include "ui/figure/heading.h"
#include "ui/slides/frames.h"

namespace lanescope {

struct CodeLine {
    enum class Mark : std::uint8_t { None, Current, Faulty, Differs };

    /// Zero for the gap that faces a line which only the other side has.
    std::uint32_t number = 0;
    QString text;
    Mark mark = Mark::None;
    /// Where not all lines fit, those with the least are shown.
    std::uint32_t remoteness = 0;
};

/// Words with the colour of what they mean.
struct Remark {
    QString words;
    diagram::Role role = diagram::Role::Text;
};

struct SlideSide {
    /// Tells it from the other side.
    QString title;
    Remark caption;
    QString detail;
    /// It quotes the result, so it waits for the last step.
    Remark verdict;
    /// For the lines that differ, both sides have as many.
    std::vector<CodeLine> source;
    QString fileName;
    diagram::Moment moment;
};

struct CountRow {
    QString name;
    QString meaning;
    std::array<QString, 2> texts;
    std::array<double, 2> values{};
};

/// All that a frame says, as plain values.
struct Slide {
    Frame::Kind kind = Frame::Kind::Words;
    QString title;
    /// Markdown. A finding's remedy takes its place.
    QString note;
    /// "4 / 12", in a lecture.
    QString place;
    /// How much of the lecture is over, from 0 to 1.
    double progress = 0;
    std::vector<SlideSide> sides;
    std::vector<CountRow> counts;
    /// The source and the note stand beside the picture, which needs the whole height.
    bool isTall = false;
    /// Above the lines that differ, or the counts.
    QString headline;
    /// What the counts or the chart rest on.
    QString footnote;
};

} // namespace lanescope
