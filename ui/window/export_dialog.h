#pragma once

#include "ui/slides/export/deck_export.h"

class QWidget;

namespace lanescope {

struct ExportChoice {
    /// Otherwise the steps that `stop` names, of what is on show.
    bool isLecture = false;
    Stop stop;
    DeckForm form = DeckForm::Slides;
    /// The slides play in a browser.
    bool isWebPage = false;
};

/// Asks what to export, and returns at once. Steps count as for --step. Without a lecture its title is empty.
void askWhatToExport(QWidget* window, std::size_t currentStep, std::size_t stepCount, const QString& lectureTitle,
                     const std::function<void(const ExportChoice&)>& chosen);

} // namespace lanescope
