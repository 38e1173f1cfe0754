#pragma once

#include "ui/kit/theme/theme.h"
#include "ui/slides/shown_stop.h"

#include <QPicture>

namespace lanescope {

enum class DeckForm : std::uint8_t {
    Slides,
    /// Figures with blanks for the values.
    Worksheet,
    /// The same pages, filled in.
    Key,
};

struct DeckExport {
    Deck deck;
    DeckForm form = DeckForm::Slides;
    Theme theme = Theme::light();
    /// Only the slide of the last step. A PNG or an SVG never holds more.
    bool isOneSlide = false;
    /// By the position of their stops. See drawCharts().
    std::map<std::size_t, QPicture> charts;
};

/// Throws InputError unless the file's name suits a deck of this form and length.
void requireDeckFormat(const std::filesystem::path& path, DeckForm form, bool isLecture);

/// Charts can be drawn only on the interface thread, so this comes first.
void drawCharts(DeckExport& request);

/// Works on any thread, given a QGuiApplication. The file is replaced whole or not at all.
/// Throws InputError or Cancelled.
void exportDeck(const std::filesystem::path& path, const DeckExport& request, const Supervision& supervision);

} // namespace lanescope
