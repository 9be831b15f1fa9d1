/* The result of a run, laid out for a person to read. */
#ifndef SKULK_CLI_RUN_SUMMARY_H
#define SKULK_CLI_RUN_SUMMARY_H

#include "cli/result.h"

void run_summary_print(const result *found);

#endif
