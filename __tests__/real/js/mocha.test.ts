import {tableOf} from '../../support/js-suites.ts'
import {scenarios} from '../scenarios.ts'
scenarios(tableOf('mocha'))
