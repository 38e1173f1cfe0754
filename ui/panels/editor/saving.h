#pragma once

#include "ui/model/documents.h"

class QWidget;

namespace lanescope {

/// Saves the user's own files, and calls `then` if all are saved. It asks before it replaces any version of a file
/// that the edits did not begin from.
void saveEdits(QWidget* window, Documents* documents, Messages* messages, const std::function<void()>& then);

/// Asks where to write the text as it is now. The document stays with its own file.
void saveCopyOf(QWidget* window, const Document& document, Messages* messages);

} // namespace lanescope
