export {exampleOf} from '../results/failure.ts'
export {failAlike, signatureOf} from '../results/same-failure.ts'
