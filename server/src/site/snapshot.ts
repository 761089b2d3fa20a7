/** What is known of the site around one sitemap or robots.txt. */
export interface SiteSnapshot {
  readonly root: string;
}
