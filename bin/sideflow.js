#!/usr/bin/env node
import { runProcess } from "#process";

await runProcess();
