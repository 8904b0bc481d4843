// `forge daemon start` runs this, with the path of any flat config file.
import { watchInBackground } from '@forge/watch'

void watchInBackground(process.argv[2])
