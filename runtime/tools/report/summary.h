/* A report in a few lines of text. */
#ifndef SKULK_REPORT_SUMMARY_H
#define SKULK_REPORT_SUMMARY_H

#include <jansson.h>

/* Printed from the object that --json gives, so the two cannot disagree. */
void summary_print(const json_t *report);

/* To stderr. */
void summary_print_warnings(const json_t *report);

#endif
