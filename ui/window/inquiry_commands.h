#pragma once

class QMenu;
class QWidget;

namespace lanescope {

class Cursor;
class InquiryCard;

/// Connects the diagram, inspector, variables and source found in `panels` to one inquiry, and adds its commands to
/// the menu. Gives the card with the answers, for the caller to place.
InquiryCard* addInquiryCommands(QMenu* menu, Cursor* cursor, QWidget* panels);

} // namespace lanescope
