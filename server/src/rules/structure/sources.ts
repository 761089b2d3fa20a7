export const XML_STANDARD = 'https://www.w3.org/TR/xml/';
export const PROTOCOL = 'https://www.sitemaps.org/protocol.html';
export const SCHEMA = 'https://www.sitemaps.org/schemas/sitemap/0.9/sitemap.xsd';
