#pragma once

#include "ui/slides/shown_stop.h"

#include <filesystem>

namespace lanescope {

/// Where a page stands among others.
struct WebLinks {
    /// The address of the index, if there is one.
    QString home;
    /// The address of each lesson that has a page, by its id.
    std::map<QString, QString> lessons;
};

bool isWebPage(const std::filesystem::path& path);

/// Writes one HTML file that plays the deck, whole or not at all. It holds only those source files that the steps are
/// in. Gives a sentence for each thing that had to be left out, as the page does.
/// Works on any thread, given a QApplication. Throws InputError or Cancelled.
QStringList exportWebPage(const std::filesystem::path& path, const Deck& deck, const Supervision& supervision,
                          const WebLinks& links = {});

} // namespace lanescope
