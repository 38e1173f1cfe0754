#pragma once

const int length = LENGTH;

void addOne(int* data);
