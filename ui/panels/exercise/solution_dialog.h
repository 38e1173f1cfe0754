#pragma once

#include <string>

class QString;
class QWidget;

namespace lanescope {

/// Opens a window of its own, so that the solution can stand beside the student's work and never replaces it.
QWidget* showSolution(QWidget* window, const QString& exercise, const std::string& solution);

} // namespace lanescope
